"""What a worn card, a power cut or a careless copy can do to a file."""

import os

PAGE = 4096


def empty(path, _chance=None):
    path.write_bytes(b"")


def delete(path, _chance=None):
    path.unlink()


def halve(path, _chance=None):
    os.truncate(path, path.stat().st_size // 2)


def junk(path, chance):
    path.write_bytes(chance.randbytes(max(40, path.stat().st_size)))


def zeros(path, _chance=None):
    path.write_bytes(bytes(path.stat().st_size))


def make_a_folder(path, _chance=None):
    path.unlink()
    path.mkdir()


def bad_page(path, chance, number=None):
    number = chance.randrange(path.stat().st_size // PAGE) if number is None else number
    with path.open("r+b") as file:
        file.seek(number * PAGE)
        file.write(chance.choice([bytes(PAGE), b"\xff" * PAGE, chance.randbytes(PAGE)]))


def page_with(path, words):
    """The number of the first page that has them."""
    return path.read_bytes().index(words.encode()) // PAGE
