package httpapi

import "testing"

func TestNamesStayTextInARegionalSpreadsheet(t *testing.T) {
	german := dialect{';', ",", regionalNotText}
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "a,=1;@b": "a,'=1;'@b", "1.5": "'1.5", ",5": "',5", "(5)": "'(5)", "€ 5": "'€ 5", "Jan 12": "'Jan 12", "Wahr": "'Wahr",
		"Maria 12": "Maria 12", "Jan": "Jan", "St. Ada, Lin": "St. Ada, Lin", "Wahrheit": "Wahrheit",
	} {
		if got := german.text(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
