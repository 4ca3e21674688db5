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
func (r release) archive() (file, error) {
	folder := fmt.Sprintf("flagrace_%s_%s_%s", r.version, r.target.os, r.target.arch)
	extension, pack := ".tar.gz", r.packTar
	if r.target.os == "windows" {
		extension, pack = ".zip", r.packZip
	}
	var packed bytes.Buffer
	err := pack(&packed, folder)
	return file{folder + extension, 0o644, packed.Bytes()}, err
}

func (r release) packTar(out io.Writer, folder string) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	for _, f := range r.files {
		header := &tar.Header{Name: folder + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.body)), ModTime: r.date}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.body); err != nil {
			return err
		}
	}
	return cmp.Or(archive.Close(), compressed.Close())
}

func (r release) packZip(out io.Writer, folder string) error {
	archive := zip.NewWriter(out)
	for _, f := range r.files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: r.date}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.body); err != nil {
			return err
		}
	}
	return archive.Close()
}
