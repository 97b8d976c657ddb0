package perceptron

// Classes numbers values in the order in which they first come. The zero value is empty.
type Classes[T comparable] struct {
	List    []T
	numbers map[T]int
}

// Number returns the class of value, which it adds if it is new.
func (c *Classes[T]) Number(value T) int {
	n, ok := c.numbers[value]
	if !ok {
		if c.numbers == nil {
			c.numbers = map[T]int{}
		}
		n = len(c.List)
		c.List = append(c.List, value)
		c.numbers[value] = n
	}
	return n
}
