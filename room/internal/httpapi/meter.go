package httpapi

import (
	"context"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/room/internal/origin"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// A meter holds requests to the limits on their address.
type meter struct {
	quota   *quota.Limiter
	proxies *origin.Proxies
	// stopping ends when the server stops. Work that a request has begun goes on until then, even if its client has gone.
	stopping context.Context
}

// address is the one whose limits a request counts toward.
func (m meter) address(c *fiber.Ctx) string { return m.proxies.OriginOf(c).Network() }

// limitLookups guards the routes that read the data file or open a socket.
func (m meter) limitLookups(c *fiber.Ctx) error {
	if refusal := m.quota.Spend(m.address(c), quota.Lookups); refusal != nil {
		return refusal
	}
	return c.Next()
}

func (m meter) job(c *fiber.Ctx, lane quota.Lane) quota.Job {
	return quota.Job{Lane: lane, Address: m.address(c), Large: len(c.BodyRaw()) > largeUploadBytes}
}

// largeUploadBytes is more than a real game's replay has.
const largeUploadBytes = 128 << 10

// A closer is called by fasthttp, among a request's values, once the answer has been sent.
type closer func()

func (release closer) Close() error {
	release()
	return nil
}

// metered has a route take its turn in a lane, or be refused if it cannot soon.
func (m meter) metered(lane quota.Lane, route fiber.Handler) fiber.Handler {
	return func(c *fiber.Ctx) (err error) {
		job := m.job(c, lane)
		if job.Large {
			release, refusal := m.quota.Hold(job.Address, quota.LargeUploads)
			if refusal != nil {
				return refusal
			}
			c.Locals("large upload", closer(release))
		}
		work := func() {
			if err = route(c); err == nil {
				err = compress(c)
			}
		}
		if refusal := m.quota.Try(m.stopping, job, work); refusal != nil {
			return refusal
		}
		return err
	}
}

// solving is for a route that makes a puzzle or runs a solver, and reading for one that goes through many records.
func (m meter) solving(route fiber.Handler) fiber.Handler { return m.metered(quota.Solving, route) }
func (m meter) reading(route fiber.Handler) fiber.Handler { return m.metered(quota.Reading, route) }

// atDownloadPace is for a stream that only copies records.
func (m meter) atDownloadPace(bool) (func(), error) { return m.quota.Download(), nil }

// meteredPace is for a stream that takes work. Once it has begun, it is not refused.
func (m meter) meteredPace(job quota.Job) pace {
	return func(first bool) (func(), error) {
		if !first {
			return m.quota.Resume(m.stopping, job).End, nil
		}
		turn, refusal := m.quota.Begin(m.stopping, job)
		if refusal != nil {
			return nil, refusal
		}
		return turn.End, nil
	}
}
