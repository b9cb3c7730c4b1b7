"""Writes lib/Java/Charsets/Charsets.def from JDK 8, whose java and javac must be on PATH.

    python utils/java_charsets.py PREFIX/lib/libiconv.so > lib/Java/Charsets/Charsets.def

A set of single bytes is written whole. A larger one is written as its differences from iconv's nearest.
"""

import ctypes
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

NEAREST = {
    "BIG5": "Big5 x-Big5-Solaris",
    "BIG5-HKSCS": "Big5-HKSCS x-MS950-HKSCS",
    "BIG5-HKSCS:2001": "x-Big5-HKSCS-2001",
    "CP932": "windows-31j x-IBM942 x-IBM942C x-IBM943 x-IBM943C x-PCK",
    "CP936": "GBK x-mswin-936",
    "CP949": "x-windows-949",
    "CP950": "x-windows-950 x-IBM950 x-MS950-HKSCS-XP",
    "EUC-CN": "GB2312 x-IBM1381 x-IBM1383",
    "EUC-JP": "EUC-JP x-euc-jp-linux x-eucJP-Open x-IBM33722",
    "EUC-KR": "EUC-KR x-IBM949 x-IBM949C x-IBM970",
    "EUC-TW": "x-EUC-TW",
    "GB18030": "GB18030",
    "JIS_X0208": "x-JIS0208",
    "JIS_X0212": "JIS_X0212-1990",
    "JOHAB": "x-Johab",
    "SHIFT_JIS": "Shift_JIS",
    "SHIFT_JISX0213": "x-SJIS_0213 x-MS932_0213",
}
BASES = {name: base for base, names in NEAREST.items() for name in names.split()}
SHIFTING = {
    "ISO-2022-CN": "ISO-2022-CN",
    "ISO-2022-JP": "ISO-2022-JP",
    "ISO-2022-JP-2": "ISO-2022-JP-2",
    "ISO-2022-KR": "ISO-2022-KR",
    "x-ISO-2022-CN-CNS": "ISO-2022-CN-EXT",
    "x-ISO-2022-CN-GB": "ISO-2022-CN",
    "x-windows-50220": "CP50221",
    "x-windows-50221": "CP50221",
    "x-windows-iso2022jp": "CP50221",
}

# A sequence of bytes as a big-endian number, and a code point. None is a side that has no mapping.
Pair = tuple[int | None, int | None]


class Iconv:
    def __init__(self, library: ctypes.CDLL, target: str, source: str) -> None:
        library.libiconv_open.restype = ctypes.c_void_p
        self.call = library.libiconv
        self.handle = ctypes.c_void_p(library.libiconv_open(target.encode(), source.encode()))
        self.buffer = ctypes.create_string_buffer(32)
        self.known: dict[bytes, bytes] = {}

    def convert(self, text: bytes) -> bytes:
        """Empty when there is no mapping."""
        if text not in self.known:
            source, left = ctypes.c_char_p(text), ctypes.c_size_t(len(text))
            target, room = ctypes.c_void_p(ctypes.addressof(self.buffer)), ctypes.c_size_t(32)
            output = ctypes.byref(target), ctypes.byref(room)
            failed = self.call(self.handle, ctypes.byref(source), ctypes.byref(left), *output)
            self.call(self.handle, None, None, *output)
            self.known[text] = b"" if failed else self.buffer.raw[: 32 - room.value]
        return self.known[text]


def read_pairs(line: str) -> list[tuple[int, int]]:
    return [(int(sequence, 16), int(code, 16)) for sequence, code in (entry.split(":") for entry in line.split())]


def as_bytes(sequence: int) -> bytes:
    return sequence.to_bytes(max(1, (sequence.bit_length() + 7) // 8))


def decoding_differences(decoded: dict[int, int], base: Iconv) -> set[Pair]:
    differences: set[Pair] = set()
    pairs = (lead << 8 | trail for lead in range(1, 256) if lead not in decoded for trail in range(256))
    for sequence in {*range(256), *pairs, *decoded}:
        text = base.convert(as_bytes(sequence)).decode()
        if sequence in decoded and text != chr(decoded[sequence]):
            differences.add((sequence, decoded[sequence]))
        elif sequence not in decoded and len(text) == 1:
            differences.add((sequence, None))
    return differences


def encoding_differences(encoded: dict[int, int], base: Iconv) -> set[Pair]:
    return {
        (encoded.get(code), code)
        for code in {*range(0xD800), *range(0xE000, 0x10000), *encoded}
        if base.convert(chr(code).encode()) != (as_bytes(encoded[code]) if code in encoded else b"")
    }


def spell_runs(pairs: set[Pair]) -> str:
    def shifted(pair: Pair, by: int) -> Pair:
        return None if pair[0] is None else pair[0] + by, None if pair[1] is None else pair[1] + by

    runs = []
    for pair in sorted(pairs, key=lambda pair: (pair[0] or 0, pair[1] or 0)):
        if shifted(pair, -1) not in pairs:
            more = 0
            while shifted(pair, more + 1) in pairs:
                more += 1
            sides = ":".join("" if side is None else f"{side:X}" for side in pair)
            runs.append(f"{sides}+{more:X}" if more else sides)
    lines = textwrap.wrap(" ".join(runs), 94)
    return '"' + ' "\n  "'.join(lines) + '"'


def main() -> None:
    library = ctypes.CDLL(sys.argv[1])
    with tempfile.TemporaryDirectory() as classes:
        subprocess.run(["javac", "-d", classes, Path(__file__).with_name("JavaCharsets.java")], check=True)
        lines = subprocess.check_output(["java", "-cp", classes, "JavaCharsets", *BASES], text=True).splitlines()
    converters = {base: (Iconv(library, "UTF-8", base), Iconv(library, base, "UTF-8")) for base in NEAREST}
    print("// The character sets of JDK 8. Written by utils/java_charsets.py; do not edit.")
    print("//   HIVEC_CHARSET(Kind, names, iconv's nearest set, mappings both ways, to decode, to encode)")
    print("// A mapping is BYTES:CODE, and +N adds the N that follow it. An empty side says that there is none.")
    for header, decodings, encodings in zip(lines[::3], lines[1::3], lines[2::3], strict=True):
        _, name, *aliases = header.split()
        decoded, encoded = read_pairs(decodings), read_pairs(encodings)
        reading: set[Pair] = set(decoded)
        writing: set[Pair] = set(encoded)
        if name in BASES:
            decoder, encoder = converters[BASES[name]]
            reading = decoding_differences(dict(decoded), decoder)
            writing = encoding_differences({code: sequence for sequence, code in encoded}, encoder)
        is_unicode = "UTF-" in name or name == "CESU-8"
        kind = "Unicode" if is_unicode else "Table" if decoded else "Shifting" if name in SHIFTING else "Unbuilt"
        parts = [f'"{" ".join([name, *aliases])}"', f'"{BASES.get(name) or SHIFTING.get(name, "")}"']
        tables = [spell_runs(pairs) for pairs in (reading & writing, reading - writing, writing - reading)]
        print(f"HIVEC_CHARSET({kind}, {', '.join(parts)},\n  " + ",\n  ".join(tables) + ")")
    print("#undef HIVEC_CHARSET")


if __name__ == "__main__":
    main()
