package protocol

import (
	"reflect"
	"strings"
	"testing"
)

func TestMalformedRequestsNameTheCauseAndKeepTheirID(t *testing.T) {
	for frame, want := range map[string]string{
		`{"id":7`:                            "not JSON",
		``:                                   "not JSON",
		`[{"type":"ping"}]`:                  "one JSON object",
		`null`:                               "needs a type",
		`{"type":"ping","id":"x"}`:           "id must be an integer",
		`{"type":"ping","id":1.5}`:           "id must be an integer",
		`{"id":7,"type":3}`:                  "needs a type",
		`{"id":7,"type":"dance"}`:            `no request of type "dance"`,
		`{"id":7,"type":"ready"}`:            "ready needs the field ready",
		`{"id":7,"type":"ready","ready":1}`:  "ready must be true or false, not number",
		`{"id":7,"type":"join","code":null}`: "join needs the field code",
		`{"id":7,"type":"create","settings":{"game":5}}`:                      "settings.game must be a string",
		`{"id":7,"type":"move","round":1,"n":1,"action":"reveal"}`:            "move needs the field cell",
		`{"id":7,"type":"move","round":1,"n":1,"action":"reveal","cell":0.5}`: "cell must be an integer",
	} {
		id, request, err := DecodeRequest([]byte(frame))
		if request != nil || err == nil || err.Code != BadMessage || !strings.Contains(err.Message, want) {
			t.Errorf("%s: got %v, %v; want %q", frame, request, err, want)
		}
		if (id != nil) != strings.HasPrefix(frame, `{"id":7,`) {
			t.Errorf("%s: got id %v", frame, id)
		}
	}
}

func TestUnknownFieldsAndMessagesAreIgnored(t *testing.T) {
	id, request, refusal := DecodeRequest([]byte(`{"type":"join","code":"x","cell":"new","id":0}`))
	if refusal != nil || *id != 0 || *request.(*Join) != (Join{Code: "x"}) {
		t.Errorf("got %v, %v, %v", id, request, refusal)
	}
	got, err := DecodeFrame([]byte(` [{"type":"later","now":"x"},{"type":"pong","re":4,"now":9,"more":1}]`))
	if want := []Received{{new(int64(4)), &Pong{Now: 9}}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestEveryMessageSurvivesTheWire(t *testing.T) {
	for name, k := range messageKinds {
		message := reflect.New(k.Type).Interface().(Message)
		frame, _ := AppendReply(nil, nil, nil, message)
		if got, err := DecodeFrame(frame); err != nil || !reflect.DeepEqual(got, []Received{{nil, message}}) || message.messageType() != name {
			t.Errorf("%s came back as %v, %v", frame, got, err)
		}
	}
}

func FuzzDecodeRequest(f *testing.F) {
	for _, k := range requestKinds {
		frame, _ := EncodeRequest(1, reflect.New(k.Type).Interface().(Request))
		f.Add(frame)
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		_, request, refusal := DecodeRequest(frame)
		if (request == nil) == (refusal == nil) {
			t.Fatalf("got %v and %v", request, refusal)
		}
		if request == nil {
			return
		}
		again, err := EncodeRequest(1, request)
		if _, back, refusal := DecodeRequest(again); err != nil || refusal != nil || back.requestType() != request.requestType() {
			t.Fatalf("%s does not survive being sent on: %v, %v", frame, err, refusal)
		}
	})
}
