"""Prints the version, the real interpreter, and the folders that it reads. Fails before Python 3.9."""

import os
import sys

if sys.hexversion < 0x03090000:
    sys.exit(1)

print("Python", sys.version.replace("\n", " "))
print(os.path.realpath(getattr(sys, "_base_executable", None) or sys.executable))
prefixes = {sys.base_prefix, sys.base_exec_prefix}
# Its own shared libraries are beside the standard library.
for folder in sorted({os.path.join(prefix, "lib") for prefix in prefixes} | set(sys.path)):
    if os.path.isabs(folder) and os.path.exists(folder):
        print(folder)
