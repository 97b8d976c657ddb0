package folder

import "golang.org/x/sys/unix"

func exchange(a, b string) error {
	if unix.RenamexNp(a, b, unix.RENAME_SWAP) == nil {
		return nil
	}
	return exchangeByRenames(a, b)
}
