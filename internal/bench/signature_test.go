package bench

import (
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/tilemax/tilemax/search"
)

// pinnedSignature is what `tilemax bench` prints. Update it only when you mean to change which nodes are searched.
func pinnedSignature(kernel string) uint64 {
	if kernel == "avx512" && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512VBMI2 {
		return 364420
	}
	return 364187
}

func TestSignature(t *testing.T) {
	for _, kernel := range []string{"portable", "avx2", "avx512", "neon"} {
		t.Run(kernel, func(t *testing.T) {
			solver, err := search.New(search.Config{Kernel: kernel})
			if err != nil && kernel != "portable" {
				t.Skip(err)
			}
			defer solver.Close()
			if got, err := Signature(t.Context(), kernel); got != pinnedSignature(kernel) || err != nil {
				t.Errorf("the signature is %d (error: %v), but %d is pinned", got, err, pinnedSignature(kernel))
			}
		})
	}
}

func TestSignatureReachesEveryPartOfTheSearch(t *testing.T) {
	var nodes uint64
	reached := map[string]uint64{}
	err := solveSignatureSet(t.Context(), "portable", true, func(r search.Result) {
		nodes += r.Nodes
		reached["beam"] += r.Explanation.BeamNodes
		for _, cut := range r.Explanation.Cuts {
			reached[cut.Rule] += cut.Nodes
		}
	})
	if err != nil || nodes != pinnedSignature("portable") {
		t.Fatalf("explained, the set takes %d nodes (error: %v)", nodes, err)
	}
	for part, count := range reached {
		if count == 0 {
			t.Errorf("%s is never reached: %v", part, reached)
		}
	}
}
