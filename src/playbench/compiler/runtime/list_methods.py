"""Python's list methods, written in the subset on top of `append`, `pop()` and indexing."""


def index(items: list[int], wanted: int) -> int:
    for position, item in enumerate(items):
        if item == wanted:
            return position
    raise ValueError("that item is not in the list")


def count(items: list[int], wanted: int) -> int:
    return sum(item == wanted for item in items)


def pop(items: list[int], position: int) -> int:
    item = items[position]
    for later in range(position % len(items), len(items) - 1):
        items[later] = items[later + 1]
    items.pop()
    return item


def remove(items: list[int], item: int) -> None:
    items.pop(items.index(item))


def insert(items: list[int], position: int, item: int) -> None:
    position = max(0, position + len(items)) if position < 0 else min(position, len(items))
    items.append(item)
    for later in range(len(items) - 1, position, -1):
        items[later] = items[later - 1]
    items[position] = item


def extend(items: list[int], others: list[int]) -> None:
    for position in range(len(others)):
        items.append(others[position])


def reverse(items: list[int]) -> None:
    for position in range(len(items) // 2):
        items[position], items[-1 - position] = items[-1 - position], items[position]


def sort(items: list[int]) -> None:
    for unsorted in range(1, len(items)):
        item, position = items[unsorted], unsorted
        while position > 0 and items[position - 1] > item:
            items[position] = items[position - 1]
            position -= 1
        items[position] = item
