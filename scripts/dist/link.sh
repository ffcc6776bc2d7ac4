#!/bin/bash
# Adjusts what rustc asks of a cross linker: link.sh SYSTEM LINKER ARGUMENT...
set -eu
system=$1
shift
command=()
for argument; do
    case $system:$argument in
    # -Zbuild-std does not make these, and on x86-64 they are empty.
    windows:rsbegin.o | windows:rsend.o) ;;
    *) command+=("$argument") ;;
    esac
done
if [[ $system == macos ]]; then
    command+=(-S -x -adhoc_codesign)
    # A library records its own name, which would be its path on this machine.
    if [[ $* =~ -o\ .*/(libflakeline[a-z_]*\.dylib) ]]; then
        command+=(-install_name "@rpath/${BASH_REMATCH[1]/_c./.}")
    fi
fi
exec "${command[@]}"
