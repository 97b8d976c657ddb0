package svg

import "strconv"

// AppendCommand appends one command of SVG path data, as short as it can be: "l3-4".
func AppendCommand[T int | float64](d []byte, command byte, numbers ...T) []byte {
	d = append(d, command)
	for i, n := range numbers {
		if i > 0 && n >= 0 {
			d = append(d, ' ')
		}
		if T(int64(n)) == n {
			d = strconv.AppendInt(d, int64(n), 10)
		} else {
			d = strconv.AppendFloat(d, float64(n), 'f', -1, 64)
		}
	}
	return d
}
