package httpapi

import "sync"

// keptReviewBytes bounds the reviews that are kept, with their tags. An Expert run's has 2 to 9 kB.
const keptReviewBytes = 4 << 20

// keptReviews has recent reviews by their tags, since all who watch a race ask for the same few. A result that changes has
// new tags, so its old reviews cannot be found again. When it is full it starts afresh.
type keptReviews struct {
	mu    sync.Mutex
	byTag map[string][]byte
	bytes int
}

func (k *keptReviews) find(tag string) []byte {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.byTag[tag]
}

func (k *keptReviews) keep(tag string, review []byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	size := len(tag) + cap(review)
	if size > keptReviewBytes {
		return
	}
	if k.bytes += size; k.byTag == nil || k.bytes > keptReviewBytes {
		k.byTag, k.bytes = map[string][]byte{}, size
	}
	k.byTag[tag] = review
}
