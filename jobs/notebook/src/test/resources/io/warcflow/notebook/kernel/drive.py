"""drive.py IN OUT: runs a notebook as a user would, going on after errors.

A cell tagged "interrupt" is interrupted when it first shows something. One tagged "complete" is not run: its output
is what the kernel offers at its end.
"""
import sys

import nbformat
from jupyter_client.manager import start_new_kernel

PATIENCE = 300

notebook = nbformat.read(sys.argv[1], 4)
manager, client = start_new_kernel(kernel_name="warcflow", startup_timeout=PATIENCE)
manager.shutdown_wait_time = PATIENCE


def complete(cell):
    reply = client.complete(cell.source, reply=True, timeout=PATIENCE)["content"]
    text = "".join(cell.source[: reply["cursor_start"]] + match + "\n" for match in reply["matches"])
    cell.outputs.append(nbformat.v4.new_output("stream", name="stdout", text=text))


def run(cell, interrupt):
    displays = {}

    def take(message):
        kind, content = message["msg_type"], message["content"]
        if kind == "update_display_data":
            displays[content["transient"]["display_id"]].data = content["data"]
        elif kind in ("stream", "display_data", "execute_result", "error"):
            cell.outputs.append(nbformat.v4.output_from_msg(message))
            displays[(content.get("transient") or {}).get("display_id")] = cell.outputs[-1]
            if interrupt and len(cell.outputs) == 1:
                manager.interrupt_kernel()

    reply = client.execute_interactive(cell.source, output_hook=take, timeout=PATIENCE)
    cell.execution_count = reply["content"]["execution_count"]


try:
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if "complete" in tags:
            complete(cell)
        else:
            run(cell, "interrupt" in tags)
finally:
    nbformat.write(notebook, sys.argv[2])
    client.stop_channels()
    manager.shutdown_kernel()
