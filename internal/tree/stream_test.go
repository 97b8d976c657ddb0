package tree

import (
	"io"
	"slices"
	"testing"
)

func TestSliceStreamGivesItsSentencesOnce(t *testing.T) {
	stream := SliceStream([]int{1, 2, 3})
	all, err := ReadAll(stream)
	if err != nil || !slices.Equal(all.Sentences, []int{1, 2, 3}) {
		t.Fatalf("got %v, %v", all.Sentences, err)
	}
	if _, err := stream.Next(); err != io.EOF {
		t.Errorf("after the last block: %v", err)
	}
}
