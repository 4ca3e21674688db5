ARG GO_IMAGE=golang:1.26
FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go run ./cmd/flagrace/internal/dist --unpacked --out /out "linux/$(go env GOARCH)" && mkdir /data

FROM scratch
# To reach the authority of --domain, or a NATS server that has a public certificate.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/ /
# A fresh volume takes its owner from this directory.
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV FLAGRACE_DATA=/data
VOLUME /data
EXPOSE 8080 80 443
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["/flagrace", "health"]
ENTRYPOINT ["/flagrace"]
