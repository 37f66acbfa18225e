package turns_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tilemax/tilemax/internal/search/turns"
)

// tick is the work between two looks at the pool. All work here is sleep, on the clock of synctest.
const tick = 100 * time.Microsecond

// scene is a pool and the callers that keep it busy until the test ends.
type scene struct {
	*turns.Pool
	t       *testing.T
	ctx     context.Context
	size    turns.Size
	callers sync.WaitGroup
}

func play(t *testing.T, size turns.Size, test func(*scene)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		s := &scene{Pool: turns.New(size), t: t, ctx: ctx, size: size}
		test(s)
		cancel()
		s.callers.Wait()
		if running, waiting := s.Load(); running != 0 || waiting != 0 {
			t.Errorf("at the end, %d run and %d wait", running, waiting)
		}
		s.Close()
	})
}

func (s *scene) work(c *turns.Caller, d time.Duration) {
	c.Held()
	if running, _ := s.Load(); running > s.size.Turns {
		s.t.Errorf("%d callers run", running)
	}
	time.Sleep(d)
	c.Held()
}

// long starts a caller whose work never ends, and returns its count of ticks.
func (s *scene) long(bytes int64) *atomic.Int64 {
	var ticks atomic.Int64
	s.callers.Go(func() {
		c := s.NewCaller()
		defer c.Release()
		err := c.Acquire(s.ctx)
		if err == nil && !c.Admit(bytes) {
			c.Release()
			err = c.AcquireAdmitted(s.ctx)
		}
		for err == nil && s.ctx.Err() == nil {
			s.work(&c, tick)
			ticks.Add(1)
			if c.IsOwed() {
				err = c.GiveWay(s.ctx)
			}
		}
	})
	synctest.Wait()
	return &ticks
}

// pieces starts a caller that comes back for one piece of work after another, as a batch does, and returns its count of ticks.
func (s *scene) pieces(ticksEach int64) *atomic.Int64 {
	var ticks atomic.Int64
	s.callers.Go(func() {
		c := s.NewCaller()
		for c.Acquire(s.ctx) == nil {
			s.work(&c, time.Duration(ticksEach)*tick)
			ticks.Add(ticksEach)
			c.Release()
		}
	})
	return &ticks
}

// short makes a new call of one tick, and returns how long it has waited.
func (s *scene) short() time.Duration {
	c, began := s.NewCaller(), time.Now()
	if c.Acquire(s.ctx) != nil {
		return 0
	}
	defer c.Release()
	waited := time.Since(began)
	s.work(&c, tick)
	return waited
}

func TestLongCallersShareEvenly(t *testing.T) {
	play(t, turns.Size{Cores: 2, Turns: 2, Seats: 8}, func(s *scene) {
		var all []*atomic.Int64
		for range 5 {
			all = append(all, s.long(0))
		}
		time.Sleep(time.Second)
		for i, ticks := range all {
			if held := time.Duration(ticks.Load()) * tick; (held - 400*time.Millisecond).Abs() > 2*turns.Whole {
				t.Errorf("caller %d has had %v", i, held)
			}
		}
	})
}

func TestThereIsAlwaysRoomForAShortCall(t *testing.T) {
	play(t, turns.Size{Cores: 2, Turns: 2, Seats: 5}, func(s *scene) {
		for range 100 {
			s.long(0)
		}
		time.Sleep(20 * turns.Whole)
		for range 50 {
			if waited := s.short(); waited > turns.Least+tick {
				t.Errorf("a short call has waited %v", waited)
			}
			time.Sleep(turns.Whole / 3)
		}
	})
}

func TestNewCallsCannotStopALongOne(t *testing.T) {
	play(t, turns.Size{Cores: 1, Turns: 1, Seats: 4}, func(s *scene) {
		ticks := s.long(0)
		for range 3 {
			s.callers.Go(func() {
				for s.ctx.Err() == nil {
					s.short()
				}
			})
		}
		time.Sleep(time.Second)
		if held := time.Duration(ticks.Load()) * tick; held < 80*time.Millisecond || held > 120*time.Millisecond {
			t.Errorf("the long caller has had %v", held)
		}
	})
}

func TestACallerThatComesBackTakesWholeTurns(t *testing.T) {
	for _, ticksEach := range []int64{4, 30, 150} {
		for _, others := range []int64{1, 2, 8} {
			t.Run(fmt.Sprintf("ticks=%d/others=%d", ticksEach, others), func(t *testing.T) {
				play(t, turns.Size{Cores: 1, Turns: 1, Seats: 12}, func(s *scene) {
					var longs []*atomic.Int64
					for range others {
						longs = append(longs, s.long(0))
					}
					mine := s.pieces(ticksEach)
					time.Sleep(time.Second)
					even := int64(time.Second/tick) / (others + 1)
					if mine.Load() < even/3 || longs[0].Load() < even/2 {
						t.Errorf("%d ticks, and %d for a long caller; the even share is %d", mine.Load(), longs[0].Load(), even)
					}
				})
			})
		}
	}
}

func TestTheClockLeavesOutEveryWait(t *testing.T) {
	play(t, turns.Size{Cores: 1, Turns: 1, Seats: 4}, func(s *scene) {
		s.long(0)
		c, began := s.NewCaller(), time.Now()
		defer c.Release()
		again := func(ctx context.Context) error {
			c.Release()
			time.Sleep(time.Second)
			return c.AcquireAdmitted(ctx)
		}
		for i, wait := range []func(context.Context) error{c.Acquire, again, c.GiveWay} {
			if err := wait(s.ctx); err != nil {
				t.Fatal(err)
			}
			s.work(&c, tick)
			if held := c.Held(); held != time.Duration(i+1)*tick || time.Since(began) == held {
				t.Errorf("after wait %d, the clock has %v of %v", i, held, time.Since(began))
			}
		}
	})
}

func TestCallersWaitForRoomInOrder(t *testing.T) {
	play(t, turns.Size{Cores: 1, Turns: 2, Seats: 8, Bytes: 100}, func(s *scene) {
		large := s.NewCaller()
		if large.Acquire(s.ctx) != nil || !large.Admit(101) {
			t.Fatal("the only caller is not admitted")
		}
		second := s.long(0)
		time.Sleep(time.Second)
		if second.Load() != 0 {
			t.Error("a caller is admitted though the memory is taken")
		}
		large.Admit(0)
		late := s.NewCaller()
		if late.Acquire(s.ctx) != nil || late.Admit(0) {
			t.Error("a later caller is admitted first")
		}
		late.Release()
		large.Release()
		time.Sleep(time.Second)
		if second.Load() == 0 {
			t.Error("the room is not passed on")
		}
	})
}

func TestOnlyAnIdleCoreIsLent(t *testing.T) {
	play(t, turns.Size{Cores: 2, Turns: 4, Seats: 8}, func(s *scene) {
		s.long(0)
		first, second := s.NewCaller(), s.NewCaller()
		if !first.AcquireIdleCore() || !first.IsAdmitted() || first.Seat() != 1 || second.AcquireIdleCore() {
			t.Error("two cores do not give one helper")
		}
		first.Release()
	})
}

func TestAWaitEndsWithItsContextOrThePool(t *testing.T) {
	play(t, turns.Size{Cores: 1, Turns: 1, Seats: 4}, func(s *scene) {
		holder, waiter := s.NewCaller(), s.NewCaller()
		if err := holder.Acquire(s.ctx); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(s.ctx, time.Minute)
		defer cancel()
		if err := waiter.Acquire(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		var closed atomic.Bool
		time.AfterFunc(time.Minute, func() {
			s.Close()
			closed.Store(true)
		})
		err := waiter.Acquire(s.ctx)
		synctest.Wait()
		if !errors.Is(err, turns.ErrClosed) || closed.Load() {
			t.Errorf("got %v, or Close has not waited for a seat", err)
		}
		holder.Release()
		synctest.Wait()
		if !closed.Load() {
			t.Error("Close still waits")
		}
	})
}
