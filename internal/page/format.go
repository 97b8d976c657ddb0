package page

import (
	"math"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/numeral"
)

// Text prints a number in the format, with an ASCII hyphen for minus.
func (f Format) Text(value float64) string {
	switch f {
	case Count, Rank:
		return fixed(value, 0)
	case Decimal1:
		return fixed(value, 1)
	case Decimal3:
		return fixed(value, 3)
	case Signed:
		if text := fixed(value, 2); value < 0 || text == "0.00" {
			return text
		}
		return "+" + fixed(value, 2)
	case PValue:
		if value > 0 && value < 0.001 {
			return strings.Replace(strconv.FormatFloat(value, 'e', 1, 64), "e-0", "e-", 1)
		}
		return fixed(value, 3)
	case Rate:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
		return numeral.Grouped(strconv.FormatFloat(rounded, 'f', -1, 64))
	}
	return fixed(value, 2)
}

func fixed(value float64, decimals int) string {
	if math.Abs(value) < 0.5*math.Pow10(-decimals) {
		value = 0 // never -0.00
	}
	return numeral.Grouped(strconv.FormatFloat(value, 'f', decimals, 64))
}
