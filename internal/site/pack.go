package site

import (
	"encoding/base64"
	"encoding/binary"
	"html/template"
	"strings"

	"github.com/corral/corral/internal/page"
)

// A pack is an attachment in the single file.
type pack struct {
	Name   string
	Base85 bool // its text is not in base 64
	Text   template.HTML
}

// newPack writes the study's data in base 64, which any tool can unpack to see what a file gives away.
// Programs are nearly half of the file and hold nothing of the study, so they are written more tightly.
func newPack(a page.Attachment) pack {
	if strings.HasPrefix(a.Name, "engine/") || strings.HasPrefix(a.Name, "_assets/") {
		return pack{a.Name, true, template.HTML(base85(a.Gzip))}
	}
	return pack{a.Name, false, template.HTML(base64.StdEncoding.EncodeToString(a.Gzip))}
}

// base85Digits are also in assets/site/corral.js. They cannot make markup, a template's braces or an address.
const base85Digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!#$'()*+,-.:;=?[]^_`|}~"

// base85 writes each four bytes as five digits, the lowest first. A last group of n bytes takes n+1 digits.
func base85(data []byte) []byte {
	text := make([]byte, 0, len(data)/4*5+4)
	for len(data) > 0 {
		var group [4]byte
		size := copy(group[:], data)
		data = data[size:]
		value := binary.LittleEndian.Uint32(group[:])
		for range size + 1 {
			text = append(text, base85Digits[value%85])
			value /= 85
		}
	}
	return text
}
