package server

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/flagrace/flagrace/storage"
)

// description is docs/openapi.yaml, made strict: a field that it leaves out fails.
var description = sync.OnceValues(func() (*openapi3.T, routers.Router) {
	doc := must(openapi3.NewLoader().LoadFromFile("../../docs/openapi.yaml"))
	openapi3filter.RegisterBodyDecoder("text/csv", openapi3filter.PlainBodyDecoder) // its own knows only commas
	var tighten func(*openapi3.SchemaRef)
	tighten = func(ref *openapi3.SchemaRef) {
		if ref == nil || ref.Value.AdditionalProperties.Has != nil { // a change holds a change
			return
		}
		schema := ref.Value
		if len(schema.Properties) > 0 {
			schema.AdditionalProperties.Has = new(false)
		}
		for _, inner := range schema.Properties {
			tighten(inner)
		}
		for _, inner := range slices.Concat(schema.OneOf, schema.AllOf, openapi3.SchemaRefs{schema.Items, schema.AdditionalProperties.Schema}) {
			tighten(inner)
		}
	}
	for _, path := range doc.Paths.Map() {
		for _, operation := range path.Operations() {
			for _, response := range operation.Responses.Map() {
				for _, content := range response.Value.Content {
					tighten(content.Schema)
				}
			}
		}
	}
	return doc, must(legacy.NewRouter(doc))
})

// holdToDescription checks every answer that any test gets from a described route.
func holdToDescription(t testing.TB, request *http.Request, response *http.Response, body []byte) (operation string) {
	t.Helper()
	_, router := description()
	route, params, err := router.FindRoute(request)
	if err != nil {
		return ""
	}
	if err := openapi3filter.ValidateResponse(context.Background(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, PathParams: params, Route: route},
		Status:                 response.StatusCode, Header: response.Header, Body: io.NopCloser(bytes.NewReader(body)),
	}); err != nil {
		t.Errorf("%s %s: %v", request.Method, request.URL.Path, err)
	}
	return route.Method + " " + route.Path
}

func describedOperations() (operations []string) {
	doc, _ := description()
	for path, item := range doc.Paths.Map() {
		for method := range item.Operations() {
			operations = append(operations, method+" "+path)
		}
	}
	slices.Sort(operations)
	return operations
}

func TestOpenAPIListsExactlyTheJSONRoutes(t *testing.T) {
	var served []string
	store := must(storage.Open(t.TempDir(), slog.New(slog.DiscardHandler)))
	defer func() { check(t, store.Close()) }()
	s := wire(t.Context(), noListener{}, Config{Store: store, Log: slog.New(slog.DiscardHandler)})
	defer s.rooms.Close()
	app := s.app
	for _, route := range app.GetRoutes(true) {
		if route.Method != http.MethodHead && (strings.HasPrefix(route.Path, "/api/") || route.Path == "/healthz") {
			served = append(served, route.Method+" "+regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}"))
		}
	}
	if slices.Sort(served); !slices.Equal(served, describedOperations()) {
		t.Fatalf("the server has\n%v\nand the description\n%v", served, describedOperations())
	}
}
