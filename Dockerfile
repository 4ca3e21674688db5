ARG GO_IMAGE=golang:1.26
FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /out/flagrace ./cmd/flagrace \
    && mkdir /out/data && cp LICENSE docs/notices.md /out/

FROM scratch
COPY --from=build /out/flagrace /out/LICENSE /out/notices.md /
# A fresh volume takes its owner from this directory.
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV FLAGRACE_DATA=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/flagrace"]
