package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// A kind is one type of message.
type kind struct {
	reflect.Type
	// required lists the fields that a request must have: those without omitempty.
	required []string
}

func kindsOf[T any](name func(T) string, samples ...T) map[string]kind {
	kinds := map[string]kind{}
	for _, sample := range samples {
		k := kind{Type: reflect.TypeOf(sample).Elem()}
		for field := range k.Fields() {
			if tag := field.Tag.Get("json"); tag != "" && !strings.Contains(tag, ",") {
				k.required = append(k.required, tag)
			}
		}
		kinds[name(sample)] = k
	}
	return kinds
}

// Types returns the Go type of each request and of each message, by the "type" that it has on the wire.
func Types() (requests, messages map[string]reflect.Type) {
	typesOf := func(kinds map[string]kind) map[string]reflect.Type {
		types := map[string]reflect.Type{}
		for name, k := range kinds {
			types[name] = k.Type
		}
		return types
	}
	return typesOf(requestKinds), typesOf(messageKinds)
}

// NameOf returns the "type" that a request has on the wire.
func NameOf(request Request) string { return request.requestType() }

// EncodeRequest returns the frame for a request. The reply will repeat the id.
func EncodeRequest(id int64, request Request) ([]byte, error) {
	return appendBody(appendHead(nil, request.requestType(), "id", &id), request)
}

// DecodeRequest reads a client's frame. It returns the id whenever there is a
// readable one, so that a refusal can repeat it.
func DecodeRequest(frame []byte) (*int64, Request, *Error) {
	if id, move, ok := readMove(frame); ok {
		return id, move, nil
	}
	return decodeAny(frame)
}

func decodeAny(frame []byte) (*int64, Request, *Error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(frame, &fields); err != nil {
		if _, isJSON := errors.AsType[*json.UnmarshalTypeError](err); isJSON {
			return nil, nil, Errorf(BadMessage, "a request must be one JSON object")
		}
		return nil, nil, Errorf(BadMessage, "the frame is not JSON: %v", err)
	}
	var id *int64
	if raw := fields["id"]; raw != nil && json.Unmarshal(raw, &id) != nil {
		return nil, nil, Errorf(BadMessage, "id must be an integer, not %.40s", raw)
	}
	var name string
	if json.Unmarshal(fields["type"], &name) != nil || name == "" {
		return id, nil, Errorf(BadMessage, "a request needs a type, as a string")
	}
	k, known := requestKinds[name]
	if !known {
		return id, nil, Errorf(BadMessage, "there is no request of type %.40q", name)
	}
	for _, field := range k.required {
		if raw := fields[field]; raw == nil || string(raw) == "null" {
			return id, nil, Errorf(BadMessage, "%s needs the field %s", name, field)
		}
	}
	request := reflect.New(k.Type).Interface().(Request)
	if err := json.Unmarshal(frame, request); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return id, nil, Errorf(BadMessage, "%s must be %s, not %.40s", wrong.Field, describe(wrong.Type), wrong.Value)
		}
		return id, nil, Errorf(BadMessage, "%s cannot be read: %v", name, err)
	}
	return id, request, nil
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Struct:
		return "an object"
	default:
		return "an integer"
	}
}

// Remarks are what a reply says about its request, beside answering it.
type Remarks struct {
	// Ignored has the paths of up to ten fields that meant nothing, or that another field overruled.
	Ignored []string `json:"ignored,omitempty"`
	// Cut has what was kept of each field that was too long.
	Cut map[string]string `json:"cut,omitempty"`
}

// AppendReply appends a message as one JSON object. With a request's id in re it is that request's reply. Both re and remarks may be nil.
func AppendReply(to []byte, re *int64, remarks *Remarks, message Message) ([]byte, error) {
	to = appendHead(to, message.messageType(), "re", re)
	if remarks != nil {
		to, _ = appendBody(to, remarks) // they are strings
		to = to[:len(to)-len("}")]
	}
	return appendBody(to, message)
}

// appendHead opens an object with its type and, if there is one, its number.
func appendHead(to []byte, name, numberField string, number *int64) []byte {
	to = append(append(append(to, `{"type":"`...), name...), '"')
	if number != nil {
		to = strconv.AppendInt(append(append(append(to, `,"`...), numberField...), `":`...), *number, 10)
	}
	return to
}

// appendBody adds a value's fields to an open object, and closes it.
func appendBody(to []byte, body any) ([]byte, error) {
	if whole := appendPlain(to, body); whole != nil {
		return whole, nil
	}
	fields, err := json.Marshal(body)
	if err != nil {
		return nil, fmt.Errorf("encoding %T: %w", body, err)
	}
	if len(fields) > len("{}") {
		to = append(to, ',')
	}
	return append(to, fields[1:]...), nil
}

// A Received is a message with the id of the request that it answers, if any.
type Received struct {
	Re      *int64
	Message Message
}

// DecodeFrame reads a server's frame, and skips messages of unknown types.
func DecodeFrame(frame []byte) ([]Received, error) {
	objects := []json.RawMessage{frame}
	if bytes.HasPrefix(bytes.TrimSpace(frame), []byte("[")) {
		objects = nil
		if err := json.Unmarshal(frame, &objects); err != nil {
			return nil, fmt.Errorf("reading a frame: %w", err)
		}
	}
	var received []Received
	for _, object := range objects {
		var head struct {
			Type string `json:"type"`
			Re   *int64 `json:"re"`
		}
		if err := json.Unmarshal(object, &head); err != nil {
			return nil, fmt.Errorf("reading a message: %w", err)
		}
		if k, known := messageKinds[head.Type]; known {
			message := reflect.New(k.Type).Interface().(Message)
			if err := json.Unmarshal(object, message); err != nil {
				return nil, fmt.Errorf("reading %s: %w", head.Type, err)
			}
			received = append(received, Received{head.Re, message})
		}
	}
	return received, nil
}
