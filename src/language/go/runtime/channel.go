// Package kata is the judge's part of every Go entry. The protocol is in run/frame.rs.
package kata

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
	"runtime/debug"
	"strconv"
)

// The order IN_STAGES.
const inStages = 1<<32 - 2

var (
	requests io.Reader = os.Stdin
	replies            = os.Stdout
)

// This runs before any code of the entry's, since the entry's package imports this one.
func init() {
	if stack, err := strconv.Atoi(os.Getenv("KATA_STACK")); err == nil {
		debug.SetMaxStack(stack)
	}
	// A program keeps both streams, so nothing may be read ahead for it.
	if os.Getenv("KATA_WORKER") != "" {
		empty, err := os.Open(os.DevNull)
		if err != nil {
			panic(err)
		}
		requests = bufio.NewReaderSize(requests, 64<<10)
		os.Stdin, os.Stdout = empty, os.Stderr
	}
	send(reply('B', ""))
	if descriptor := readLength(); descriptor != 0 {
		useAsInput(descriptor)
	}
}

// useAsInput makes a program's input file its standard input. Go has no dup2 that every system compiles, but a file
// that is opened takes the lowest free descriptor.
func useAsInput(descriptor uint32) {
	os.Stdin.Close()
	file, err := os.Open("/proc/self/fd/" + strconv.Itoa(int(descriptor)))
	if err != nil {
		file = os.NewFile(uintptr(descriptor), "/dev/stdin")
	}
	os.Stdin = file
}

// reply starts a frame, to which more data may be appended.
func reply(kind byte, data string) []byte {
	return append([]byte{kind, 0, 0, 0, 0}, data...)
}

func send(frame []byte) {
	binary.LittleEndian.PutUint32(frame[1:], uint32(len(frame)-5))
	if _, err := replies.Write(frame); err != nil {
		os.Exit(1)
	}
}

// receive ends the process once the judge has hung up.
func receive(length uint32) []byte {
	data := make([]byte, length)
	if _, err := io.ReadFull(requests, data); err != nil {
		os.Exit(0)
	}
	return data
}

func readLength() uint32 {
	return binary.LittleEndian.Uint32(receive(4))
}

// nextCall gives a call, and what to do before and after the entry's part of it.
func nextCall() (call []byte, pause func()) {
	length := readLength()
	if length != inStages {
		return receive(length), func() {}
	}
	return receive(readLength()), func() {
		send(reply('P', ""))
		readLength()
	}
}
