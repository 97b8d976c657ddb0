//go:build js && wasm

// Command wasm is the engine as the page runs it. It hands the methods of one
// widget to assets/widgets/engine-worker.js, as the global object corralEngine.
package main

import (
	"fmt"
	"syscall/js"

	"github.com/corral/corral/internal/engine/pairwidget"
	"github.com/corral/corral/internal/engine/submissionwidget"
	"github.com/corral/corral/internal/engine/widget"
)

// A pageWidget is what all widgets have in common.
type pageWidget interface {
	Frame() string
	Load(name string, data []byte)
	Show(address string)
	Step() bool
	File(which string) (name string, content []byte)
	Address() string
	Needs() []string
	Busy() bool
	Drawn() bool
	Changes() map[string]string
}

// A browser is a widget in which sentences are searched and drawn.
type browser interface {
	Edit(key, value string)
	Move(what string, by int)
}

func newWidget(name string, catalog []byte) pageWidget {
	switch name {
	case "compare":
		return pairwidget.New(catalog)
	case "your-parser":
		return submissionwidget.New(catalog)
	}
	return widget.New(catalog)
}

func main() {
	var w pageWidget
	methods := map[string]func(args []js.Value) any{
		"start": func(args []js.Value) any {
			w = newWidget(args[0].String(), bytesOf(args[1]))
			return w.Frame()
		},
		"load": action(func(args []js.Value) { w.Load(args[0].String(), bytesOf(args[1])) }),
		"show": action(func(args []js.Value) { w.Show(args[0].String()) }),
		"edit": action(func(args []js.Value) { w.(browser).Edit(args[0].String(), args[1].String()) }),
		"move": action(func(args []js.Value) { w.(browser).Move(args[0].String(), args[1].Int()) }),
		"drop": action(func(args []js.Value) {
			w.(*submissionwidget.Widget).Drop(args[0].String(), bytesOf(args[1]), args[2].String())
		}),
		"step": func([]js.Value) any { return w.Step() },
		"file": func(args []js.Value) any {
			name, content := w.File(args[0].String())
			return []any{name, string(content)}
		},
		"state": func([]js.Value) any {
			var needs []any
			for _, name := range w.Needs() {
				needs = append(needs, name)
			}
			return map[string]any{"address": w.Address(), "needs": needs, "busy": w.Busy(), "drawn": w.Drawn()}
		},
		"changes": func([]js.Value) any {
			changes := map[string]any{}
			for region, content := range w.Changes() {
				changes[region] = content
			}
			return changes
		},
	}
	exported := map[string]any{}
	for name, method := range methods {
		exported[name] = export(method)
	}
	js.Global().Set("corralEngine", exported)
	select {}
}

func action(do func(args []js.Value)) func([]js.Value) any {
	return func(args []js.Value) any {
		do(args)
		return nil
	}
}

// export makes a function for JavaScript. A panic comes back as an Error, so that the page can report it.
func export(method func([]js.Value) any) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) (result any) {
		defer func() {
			if fault := recover(); fault != nil {
				result = js.Global().Get("Error").New(fmt.Sprint(fault))
			}
		}()
		return method(args)
	})
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
