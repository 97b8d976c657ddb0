package page

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/klauspost/compress/gzip"
)

// Attach returns data as an attachment. It panics if data has no JSON form,
// which is a fault of the caller: NaN has none.
func Attach[T any](name string, data T) Attachment {
	return attach(name, data, gzip.DefaultCompression)
}

// AttachTightly is Attach for when size matters more than time.
func AttachTightly[T any](name string, data T) Attachment { return attach(name, data, 8) }

// AttachBytes returns an attachment of bytes that are for the most part compressed already.
func AttachBytes(name string, data []byte) Attachment {
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid
	_, _ = zip.Write(data)                                 // a bytes.Buffer cannot fail
	_ = zip.Close()
	return Attachment{name, packed.Bytes()}
}

func attach[T any](name string, data T, level int) Attachment {
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, level) // the level is valid
	encoder := json.NewEncoder(zip)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(data); err != nil {
		panic(fmt.Sprintf("attachment %s: %v", name, err))
	}
	_ = zip.Close() // a bytes.Buffer cannot fail
	return Attachment{name, packed.Bytes()}
}
