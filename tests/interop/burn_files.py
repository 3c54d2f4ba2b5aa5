"""Takes Burnpack files apart and puts them together, without the code under test."""

import struct

import cbor2


def parts(path):
    """The table and the data."""
    file = path.read_bytes()
    end = 10 + int.from_bytes(file[6:10], "little")
    return cbor2.loads(file[10:end]), file[end + -end % 256 :]


def assemble(path, table, data=b"", *, version=1, alignment=256):
    encoded = cbor2.dumps(table)
    head = struct.pack("<4sHI", b"NRUB", version, len(encoded)) + encoded
    path.write_bytes(head + bytes(-len(head) % alignment) + data)
    return path


def label(version):
    return {"producer": "burn", "version": version}


def excerpt(path, *tensors, version=None):
    """A file of some tensors of others, each given as its file and its name."""
    entries, data = {}, b""
    for source, name in tensors:
        table, stored = parts(source)
        start, stop = table["tensors"][name]["data_offsets"]
        data += bytes(-len(data) % 256)
        entries[name] = table["tensors"][name] | {"data_offsets": [len(data), len(data) + stop - start]}
        data += stored[start:stop]
    return assemble(path, {"tensors": entries} | ({"metadata": label(version)} if version else {}), data)
