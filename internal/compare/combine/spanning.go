package combine

import "slices"

// An arc leads from a head to a dependent. Words are numbered from 1, and 0 is the root.
type arc struct {
	head, dependent int32
	weight          int64
}

// spanningTree returns, by word from 0, the heads of the heaviest tree with
// exactly one root. Each arc is given once, and none has a negative weight; any
// other arc may be used as well, and weighs nothing.
func spanningTree(words int, arcs []arc) []int32 {
	heads := make([]int32, words)
	if favourites(arcs, heads) {
		return heads
	}
	// A hub to and from every word stands for all the arcs without weight. Each
	// root costs more than all arcs can gain, so the best tree has only one.
	hub, cost := int32(words+1), int64(1)
	all := append(make([]arc, 0, len(arcs)+3*words), arcs...)
	for _, a := range arcs {
		cost += a.weight
	}
	for w := int32(1); w < hub; w++ {
		all = append(all, arc{0, w, 0}, arc{w, hub, 0}, arc{hub, w, 0})
	}
	for i := range all {
		if all[i].head == 0 {
			all[i].weight -= cost
		}
	}
	for w, chosen := range chuLiuEdmonds(words+2, all)[1:hub] {
		heads[w] = all[chosen].head
	}
	root := int32(slices.Index(heads, 0) + 1)
	for w, head := range heads {
		if head == hub {
			heads[w] = root
		}
	}
	return heads
}

// favourites gives each word its heaviest arc, and reports whether that makes a
// tree with one root, as it mostly does.
func favourites(arcs []arc, heads []int32) bool {
	entering, roots := heaviest(len(heads)+1, arcs), 0
	for w := range heads {
		if entering[w+1] < 0 {
			return false
		}
		heads[w] = arcs[entering[w+1]].head
		if heads[w] == 0 {
			roots++
		}
	}
	if roots != 1 {
		return false
	}
	_, parts := contract(arcs, entering)
	return parts == len(entering)
}

// heaviest returns the index of the heaviest arc into each node, the earliest on a tie, or -1.
func heaviest(nodes int, arcs []arc) []int32 {
	entering := slices.Repeat([]int32{-1}, nodes)
	for i, a := range arcs {
		if best := entering[a.dependent]; best < 0 || a.weight > arcs[best].weight {
			entering[a.dependent] = int32(i)
		}
	}
	return entering
}

// contract numbers the nodes anew, with one number for each cycle of entering arcs.
func contract(arcs []arc, entering []int32) (part []int32, parts int) {
	part, walk := make([]int32, len(entering)), make([]int, len(entering))
	parts = 1 // the root's
	for start := 1; start < len(entering); start++ {
		node := int32(start)
		for ; node != 0 && walk[node] == 0; node = arcs[entering[node]].head {
			walk[node] = start
		}
		if node != 0 && walk[node] == start {
			for ; part[node] == 0; node = arcs[entering[node]].head {
				part[node] = int32(parts)
			}
			parts++
		}
	}
	for node := 1; node < len(part); node++ {
		if part[node] == 0 {
			part[node] = int32(parts)
			parts++
		}
	}
	return part, parts
}

// chuLiuEdmonds returns the index of the arc into each node in the heaviest tree
// from node 0, which must reach all nodes. No arc is a loop or enters node 0.
func chuLiuEdmonds(nodes int, arcs []arc) []int32 {
	entering := heaviest(nodes, arcs)
	part, parts := contract(arcs, entering)
	if parts == nodes {
		return entering
	}
	// An arc into a cycle is worth what it adds over the arc that it displaces.
	between, origin := make([]arc, 0, len(arcs)), make([]int32, 0, len(arcs))
	for i, a := range arcs {
		if part[a.head] != part[a.dependent] {
			between = append(between, arc{part[a.head], part[a.dependent], a.weight - arcs[entering[a.dependent]].weight})
			origin = append(origin, int32(i))
		}
	}
	for _, chosen := range chuLiuEdmonds(parts, between)[1:] {
		entering[arcs[origin[chosen]].dependent] = origin[chosen]
	}
	return entering
}
