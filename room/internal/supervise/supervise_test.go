package supervise

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// The server's tests inject a panic into each kind of work. This one holds new work to starting under a supervisor at all.
func TestNothingElseInTheServerStartsAGoroutine(t *testing.T) {
	files, read := token.NewFileSet(), 0
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		dir := filepath.Base(filepath.Dir(path))
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || dir == "supervise" || dir == "floor" || dir == "operator" {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		read++
		ast.Inspect(file, func(node ast.Node) bool {
			_, starts := node.(*ast.GoStmt)
			if call, ok := node.(*ast.CallExpr); ok {
				// A wait group's Go takes one argument, and a supervisor's two.
				if method, ok := call.Fun.(*ast.SelectorExpr); ok {
					owner, _ := method.X.(*ast.Ident)
					starts = method.Sel.Name == "Go" && len(call.Args) == 1 || method.Sel.Name == "AfterFunc" && owner.String() == "time"
				}
			}
			if starts {
				t.Errorf("%v starts work that no supervisor has", files.Position(node.Pos()))
			}
			return true
		})
		return err
	})
	if err != nil || read < 100 {
		t.Errorf("%d files were read: %v", read, err)
	}
}
