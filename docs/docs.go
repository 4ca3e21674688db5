// Package docs holds the manual. It is a package only so that the server can embed the description of its routes.
package docs

import _ "embed"

// OpenAPI is openapi.yaml.
//
//go:embed openapi.yaml
var OpenAPI string
