#!/bin/sh
# Starts Pass Go. On a system that it is not made for, ./passgo itself could not say why.

refuse() {
    echo "This download of Pass Go cannot run here: $1. See READ-ME.txt for other ways." >&2
    exit 1
}

system="$(uname -s) on $(uname -m)"
[ "$system" = "Linux on @MACHINE@" ] || refuse "it is for Linux on @MACHINE@, and this is $system"
[ "$(getconf LONG_BIT)" = 64 ] || refuse "it needs a 64-bit system, and this one is 32-bit"
libc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || refuse "it needs glibc, which this system lacks"
oldest=$(printf '%s\n' "glibc @GLIBC@" "$libc" | sort -V | head -n 1)
[ "$oldest" = "glibc @GLIBC@" ] || refuse "it needs glibc @GLIBC@ or newer, and this system has $libc"
if [ "$(uname -m)" = x86_64 ] && [ -r /proc/cpuinfo ] && ! grep -q sse4_2 /proc/cpuinfo; then
    refuse "it needs a processor with SSE 4.2. In a virtual machine, choose the processor type 'host'"
fi
exec "$(dirname "$(readlink -f "$0")")/passgo" "$@"
