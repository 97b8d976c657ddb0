package compare

// PairIndex numbers the pairs of different outputs from 0, row by row. So PairIndex(n, 0) is how many pairs n outputs make.
func PairIndex(a, b int) int { return max(a, b)*(max(a, b)-1)/2 + min(a, b) }
