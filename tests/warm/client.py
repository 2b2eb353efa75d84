"""A stand-in for `python`, which hands a script or `-m MODULE` to server.py, and other commands to the real one."""

import json
import os
import socket
import sys

if sys.argv[1] == "-u":  # which torchrun adds
    del sys.argv[1]
if sys.argv[1].startswith("-") and sys.argv[1] != "-m":
    os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
with socket.socket(socket.AF_UNIX) as server:
    server.connect(f"{sys.argv[0]}.socket")
    socket.send_fds(server, [b"."], [0, 1, 2])
    request = {"arguments": sys.argv, "folder": os.path.realpath("."), "environment": dict(os.environ)}
    server.sendall(f"{json.dumps(request)}\n".encode())
    sys.exit(int(server.makefile().read()))
