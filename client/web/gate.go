package web

import (
	_ "embed"
	"html"
	"strings"
)

//go:embed gate.html
var gateSource string

// GateScript is inside the gate's page. It sets the theme, and hands in a pupil's card, which is in a part of its link that no server is sent.
const GateScript = `
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
const [form] = document.forms;
form[0].focus();
if (/\/identity#\w{12}$/.test(location.href) && !form.querySelector("[role=alert]").textContent) {
  form[0].value = location.hash.slice(1);
  form.submit();
}`

// Gate returns the page that asks for a private site's password. The trouble is the key of a text, or "".
func Gate(root, language, title, trouble string) string {
	text, direction := func(key string) string { return html.EscapeString(Text(language, key)) }, "ltr"
	if language == "ar" {
		direction = "rtl"
	}
	return strings.NewReplacer(
		"__ASSETS__", root+"assets/"+Version(), "__SHEET__", built().sheet, "__SCRIPT__", GateScript, `lang="en" dir="ltr"`, `lang="`+language+`" dir="`+direction+`"`,
		"__TITLE__", html.EscapeString(title), "__WHY__", text("gate.why"), "__PASSWORD__", text("gate.password"), "__ENTER__", text("gate.enter"), "__TROUBLE__", text(trouble),
	).Replace(gateSource)
}
