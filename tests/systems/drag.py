"""A window to drag a file from, as from a file manager: drag.py FILE. It ends with 0 if the drop was taken."""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gtk

failures: list[object] = []
window = Gtk.Window(title="Files")
window.set_keep_above(True)
window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
window.drag_source_add_uri_targets()
window.connect("drag-data-get", lambda _window, _drag, data, *_: data.set_uris([Path(sys.argv[1]).resolve().as_uri()]))
window.connect("drag-failed", lambda _window, _drag, cause: failures.append(cause))
window.connect("drag-end", Gtk.main_quit)
window.show_all()
Gtk.main()
sys.exit(len(failures))
