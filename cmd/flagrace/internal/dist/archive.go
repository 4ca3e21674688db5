package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
)

// archive packs the files into one folder. Nothing in it comes from the
// builder's clock, user or umask.
func (r release) archive() file {
	folder := fmt.Sprintf("flagrace_%s_%s_%s", r.version, r.target.os, r.target.arch)
	extension, pack := ".tar.gz", r.packTar
	if r.target.os == "windows" {
		extension, pack = ".zip", r.packZip
	}
	var packed bytes.Buffer
	pack(&packed, folder)
	return file{folder + extension, 0o644, packed.Bytes()}
}

func (r release) packTar(out io.Writer, folder string) {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	for _, f := range r.files {
		header := &tar.Header{Name: folder + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.body)), ModTime: r.date}
		check(archive.WriteHeader(header))
		must(archive.Write(f.body))
	}
	check(cmp.Or(archive.Close(), compressed.Close()))
}

func (r release) packZip(out io.Writer, folder string) {
	archive := zip.NewWriter(out)
	for _, f := range r.files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: r.date}
		header.SetMode(f.mode)
		entry := must(archive.CreateHeader(header))
		must(entry.Write(f.body))
	}
	check(archive.Close())
}
