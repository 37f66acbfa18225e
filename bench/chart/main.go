// Command chart draws the tables of `tilemax bench --against`, read from
// standard input, as an SVG on standard output.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	tables, err := parse(string(text))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := fmt.Print(draw(tables)); err != nil {
		log.Fatal(err)
	}
}
