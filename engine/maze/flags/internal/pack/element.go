package main

import (
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
)

// An element is a node of an SVG picture.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Children []*element `xml:",any"`
	// looks has an entry for each time that the element is drawn.
	looks []look
}

func (e *element) get(name string) string {
	for _, attr := range e.Attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// set removes an attribute whose value is "".
func (e *element) set(name, value string) {
	e.Attrs = slices.DeleteFunc(e.Attrs, func(attr xml.Attr) bool { return attr.Name.Local == name })
	if value != "" {
		e.Attrs = append(e.Attrs, xml.Attr{Name: xml.Name{Local: name}, Value: value})
	}
}

func (e *element) each(visit func(*element)) {
	visit(e)
	for _, child := range e.Children {
		child.each(visit)
	}
}

// String writes every attribute without its namespace, so xlink:href becomes href. It leaves out paths
// with nothing left to draw, and attributes that only an editor needs.
func (e *element) String() string {
	if e.XMLName.Local == "path" && e.get("d") == "" {
		return ""
	}
	attrs := map[string]string{}
	for _, attr := range e.Attrs {
		attrs[attr.Name.Local] = attr.Value
	}
	for _, name := range []string{"xlink", "space", "style", "overflow", "color", "font-size", "font-weight", "letter-spacing", "word-spacing", "text-anchor", "d"} {
		delete(attrs, name)
	}
	if e.XMLName.Local == "use" {
		delete(attrs, "width")
		delete(attrs, "height")
	}
	text := "<" + e.XMLName.Local
	for _, name := range slices.Sorted(maps.Keys(attrs)) {
		text += fmt.Sprintf(" %s=%q", name, attrs[name])
	}
	if data := e.get("d"); data != "" {
		text += fmt.Sprintf(" d=%q", data)
	}
	if len(e.Children) == 0 {
		return text + "/>"
	}
	text += ">"
	for _, child := range e.Children {
		text += child.String()
	}
	return text + "</" + e.XMLName.Local + ">"
}
