package bench

import (
	"testing"

	"github.com/tilemax/tilemax/search"
)

// pinnedSignature is what `tilemax bench` prints. Update it only when you mean to change which nodes are searched.
const pinnedSignature = 50203

func TestSignature(t *testing.T) {
	for _, kernel := range []string{"portable", "avx2", "avx512", "neon"} {
		t.Run(kernel, func(t *testing.T) {
			solver, err := search.New(search.Config{Kernel: kernel})
			if err != nil && kernel != "portable" {
				t.Skip(err)
			}
			defer solver.Close()
			if got, err := Signature(t.Context(), kernel); got != pinnedSignature || err != nil {
				t.Errorf("the signature is %d (error: %v), but %d is pinned", got, err, pinnedSignature)
			}
		})
	}
}
