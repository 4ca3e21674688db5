package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/position"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/room/server"
)

var strayArgument = regexp.MustCompile(`^unexpected argument (.*)`)

// sharedWithServe are the flags that other commands, too, read from the server's variables.
var sharedWithServe = []string{"data", "backup-dir", "addr", "domain", "tls-cert"}

// run carries out the command that args choose.
func run(ctx context.Context, args []string, con console) error {
	var all commands // what is set here is the default of its flag
	all.Serve.Limits, all.Generate.Flags.Start, all.Solve.Mines = server.DefaultLimits(), engine.AnyStart, position.Unknown
	helped := false
	parser := kong.Must(&all, kong.Name("flagrace"), kong.Vars{"id": `: "flagrace reports" and the address of its page have the id`},
		kong.Description(`Flagrace hosts races on identical puzzles. With no command it runs the server, and "flagrace serve --help" lists all the flags for that.`),
		kong.Writers(con.out, con.log), kong.Exit(func(int) { helped = true }), kong.Help(printHelp), kong.HelpOptions{Compact: true},
		kong.Bind(con), kong.BindFor(ctx), kong.KindMapper(reflect.String, kong.MapperFunc(readString)))
	parser.Model.HelpFlag.Hidden = true
	takesValue := map[string]bool{}
	for _, command := range parser.Model.Children {
		for _, flag := range command.Flags {
			takesValue[flag.Name] = !flag.IsBool()
			if !flag.Target.IsZero() {
				flag.Default, flag.HasDefault = fmt.Sprint(flag.Target), true
			}
			if command.Name == "serve" || slices.Contains(sharedWithServe, flag.Name) {
				flag.Envs = []string{"FLAGRACE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))}
				flag.Help += " (or " + flag.Envs[0] + ")"
			}
		}
	}
	line, err := parser.Parse(respell(args, takesValue))
	if helped {
		return nil
	} else if mistake, ok := errors.AsType[*kong.ParseError](err); ok && mistake.Context.Error != nil {
		return reword(err, cmp.Or(mistake.Context.Selected(), parser.Model.DefaultCmd).Name, args[0])
	} else if err != nil {
		return err
	}
	return line.Run()
}

// reword says what kong could not read, and where help is.
func reword(err error, command, first string) error {
	if command == "serve" && first != command && !strings.HasPrefix(first, "-") {
		return fmt.Errorf(`there is no command %q: run "flagrace help" for the list`, first)
	}
	said := strings.NewReplacer("unknown flag --", "flag provided but not defined: -", ` but got "EOL" (<EOL>)`, "").Replace(err.Error())
	return fmt.Errorf(`%s (see "flagrace %s --help")`, strayArgument.ReplaceAllString(said, `unexpected argument "$1"`), command)
}

// respell rewrites what kong would not take: "help", "--version", a flag with one dash, and a value that begins with a dash.
func respell(args []string, takesValue map[string]bool) []string {
	args = slices.Clone(args)
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	} else if len(args) > 0 && (args[0] == "--version" || args[0] == "-version") {
		args[0] = "version"
	}
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if args[i] == "-" || args[i] == "-h" || !strings.HasPrefix(args[i], "-") {
			continue
		}
		name := strings.TrimPrefix(args[i][1:], "-")
		if args[i] = "--" + name; takesValue[name] && i+1 < len(args) {
			args = slices.Replace(args, i, i+2, args[i]+"="+args[i+1])
		}
	}
	return args
}

// BeforeResolve reads the FLAGRACE_ variables, which flags then override. Kong's own reading would take an empty variable for a value.
func (*commands) BeforeResolve(line *kong.Context, con console) error {
	for _, flag := range line.Flags() {
		for _, name := range flag.Envs {
			if value := con.getenv(name); value != "" && flag.Parse(kong.ScanAsType(kong.FlagValueToken, value), flag.Target) != nil {
				return fmt.Errorf("%s cannot be %q: give a value like %s", name, value, flag.Default)
			}
		}
	}
	return nil
}

// Validate refuses a missing operand in the words of its help, and a number below its "least" tag in those of its "rule" tag.
func (*commands) Validate(line *kong.Context) error {
	const most = 100_000_000
	for _, value := range cmp.Or(line.Selected(), line.Model.Node).Values() { // --help may come with no command
		if value.Required && value.Target.Len() == 0 {
			return errors.New(value.Help)
		}
		least, err := value.Tag.GetInt("least")
		given := slices.ContainsFunc(line.Path, func(step *kong.Path) bool { return step.Flag == value.Flag })
		if err != nil || !given && value.Flag.Envs == nil {
			continue // a default may be below the least, to say that there is no value
		}
		if n, rule := value.Target.Int(), value.Tag.Get("rule"); n < least || n > most && rule == "" {
			return fmt.Errorf("--%s cannot be %d: %s", value.Name, n, cmp.Or(rule, fmt.Sprintf("choose from %d to %d", least, most)))
		}
	}
	return nil
}

// readString keeps a file name that is not UTF-8, which kong would alter.
func readString(from *kong.DecodeContext, to reflect.Value) error {
	token, err := from.Scan.PopValue("a")
	to.SetString(token.String())
	return err
}

// A list is written with commas or spaces.
type list []string

func (l *list) UnmarshalText(text []byte) error { //nolint:unparam // encoding.TextUnmarshaler has this signature
	*l = strings.Fields(strings.ReplaceAll(string(text), ",", " "))
	return nil
}

// An interval is a Go duration that is not negative.
type interval time.Duration

func (i *interval) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if *i = interval(parsed); err != nil || parsed < 0 {
		return fmt.Errorf("cannot be %q: give a time in hours or minutes, like 24h or 30m, or else 0", text)
	}
	return nil
}

// printHelp puts the server's first flags, which are those in no group, above the list of commands.
func printHelp(options kong.HelpOptions, line *kong.Context) error {
	if line.Selected() == nil {
		line.Model.Flags = slices.DeleteFunc(slices.Clone(line.Model.DefaultCmd.Flags), func(flag *kong.Flag) bool { return flag.Group != nil })
	}
	return kong.DefaultHelpPrinter(options, line)
}
