package anonymous

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image/gif"
	"net/url"
	"slices"
	"strings"
)

var errDamaged = errors.New("it is damaged")

// Image returns an image of the given media type without its metadata, where editors
// and cameras note authors, addresses and paths. The picture itself is not changed.
func Image(mediaType string, data []byte) ([]byte, error) {
	switch mediaType {
	case "image/svg+xml":
		return cleanSVG(data)
	case "image/png":
		return cleanPNG(data)
	case "image/jpeg":
		return cleanJPEG(data)
	case "image/gif":
		return cleanGIF(data)
	case "image/webp":
		return cleanWebP(data)
	}
	return nil, errors.New("its format is unknown")
}

// InlineImage is Image for an address of the form data:image/….
func InlineImage(address string) (string, error) {
	head, body, _ := strings.Cut(strings.TrimPrefix(address, "data:"), ",")
	text, err := url.PathUnescape(body)
	data := []byte(text)
	if err == nil && strings.HasSuffix(head, ";base64") {
		data, err = base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	}
	if err != nil {
		return "", errDamaged
	}
	mediaType, _, _ := strings.Cut(head, ";")
	data, err = Image(mediaType, data)
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data), err
}

// cleanPNG keeps the chunks that draw or animate the picture.
func cleanPNG(data []byte) ([]byte, error) {
	const signature, framing = 8, 12 // A chunk has a length and a type before its content, and a checksum after.
	kept := strings.Fields("IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB sBIT bKGD pHYs acTL fcTL fdAT")
	if len(data) < signature {
		return nil, errDamaged
	}
	out, rest := slices.Clone(data[:signature]), data[signature:]
	for len(rest) >= framing {
		size, kind := framing+int64(binary.BigEndian.Uint32(rest)), string(rest[4:8])
		if size > int64(len(rest)) {
			break
		}
		if slices.Contains(kept, kind) {
			out = append(out, rest[:size]...)
		}
		if kind == "IEND" {
			return out, nil
		}
		rest = rest[size:]
	}
	return nil, errDamaged
}

// cleanJPEG drops comments, the segments of applications such as Exif, and whatever follows the picture.
func cleanJPEG(data []byte) ([]byte, error) {
	const (
		firstRestart, start, end = 0xd0, 0xd8, 0xd9
		jfif, adobe, comment     = 0xe0, 0xee, 0xfe // The first two say how to read the colours.
	)
	var out []byte
	for {
		at := bytes.IndexByte(data, 0xff)
		if at < 0 || at+1 >= len(data) {
			return nil, errDamaged
		}
		out, data = append(out, data[:at]...), data[at:]
		marker, size := data[1], 2
		switch {
		case marker == end:
			return append(out, 0xff, end), nil
		case marker == 0xff:
			size = 1 // padding
		case marker == 0 || marker >= firstRestart && marker <= start: // These have no content.
		case len(data) >= 4:
			size += int(binary.BigEndian.Uint16(data[2:]))
		}
		if size > len(data) {
			return nil, errDamaged
		}
		isMetadata := marker > jfif && marker <= comment && marker != adobe
		if !isMetadata {
			out = append(out, data[:size]...)
		}
		data = data[size:]
	}
}

// cleanGIF writes the frames anew, which loses nothing of the picture.
func cleanGIF(data []byte) ([]byte, error) {
	frames, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, errDamaged
	}
	var out bytes.Buffer
	err = gif.EncodeAll(&out, frames)
	return out.Bytes(), err
}

// cleanWebP keeps the chunks that draw or animate the picture.
func cleanWebP(data []byte) ([]byte, error) {
	const header, framing = 12, 8
	const metadataFlags = 0x2c // These bits of VP8X announce a colour profile, Exif and XMP.
	if len(data) < header {
		return nil, errDamaged
	}
	out, rest := slices.Clone(data[:header]), data[header:]
	for len(rest) >= framing {
		kind, content := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:]))
		size := framing + content + content%2
		if size > int64(len(rest)) {
			return nil, errDamaged
		}
		if slices.Contains([]string{"VP8 ", "VP8L", "VP8X", "ALPH", "ANIM", "ANMF"}, kind) {
			out = append(out, rest[:size]...)
		}
		if kind == "VP8X" && content > 0 {
			out[len(out)-int(size)+framing] &^= metadataFlags
		}
		rest = rest[size:]
	}
	binary.LittleEndian.PutUint32(out[4:], uint32(len(out)-framing))
	return out, nil
}
