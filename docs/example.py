"""The program behind example.folded: it turns made-up orders into a report, and samples itself.

    python3 docs/example.py new >docs/example.folded
    python3 docs/example.py old >docs/example-old.folded

The new version also looks for misspelt product names, which is the regression to find.
"""
import collections, csv, datetime, difflib, fractions, io, json, os, random
import signal, statistics, sys, textwrap, types, urllib.parse
Order = tuple[datetime.datetime, str, fractions.Fraction]
PRODUCTS = ["kettle", "teapot", "toaster", "blender", "skillet", "grinder", "ladle", "whisk"]


def make_order(rng: random.Random) -> list[str]:
    return [
        f"2024-{rng.randint(1, 12):02}-{rng.randint(1, 28):02} {rng.randint(0, 23):02}:30",
        f"https://shop.example/buy?item={rng.choice(PRODUCTS)}&visit={rng.random()}",
        f"{rng.randint(100, 9999) / 100}",
    ]


def download(count: int) -> str:
    rng, text = random.Random(1), io.StringIO()
    csv.writer(text).writerows(make_order(rng) for _ in range(count))
    return text.getvalue()


def parse_date(text: str) -> datetime.datetime:
    return datetime.datetime.strptime(text, "%Y-%m-%d %H:%M")


def correct_spelling(name: str) -> str:
    return difflib.get_close_matches(name, PRODUCTS, n=1)[0]


def parse_product(url: str) -> str:
    query = urllib.parse.urlsplit(url).query
    name = urllib.parse.parse_qs(query)["item"][0]
    return correct_spelling(name) if sys.argv[1] == "new" else name


def load_orders(text: str) -> list[Order]:
    orders = []
    for date, url, price in csv.reader(io.StringIO(text)):
        when = parse_date(date)
        product = parse_product(url)
        cost = fractions.Fraction(price)
        orders.append((when, product, cost))
    return orders


def summarise(orders: list[Order]) -> dict[str, object]:
    prices = collections.defaultdict(list)
    for when, product, cost in orders:
        prices[f"{when:%m-%d} {product}"].append(cost)
    return {key: describe(costs) for key, costs in prices.items()}


def describe(costs: list[fractions.Fraction]) -> object:
    middle = statistics.median(costs)
    spread = statistics.pstdev(costs)
    return {"median": float(middle), "spread": spread, "prices": [float(cost) for cost in costs]}


def render(summary: dict[str, object]) -> str:
    text = json.dumps(summary, indent=2)
    return textwrap.fill(text, 72)


def main() -> None:
    text = download(60000)
    orders = load_orders(text)
    summary = summarise(orders)
    render(summary)


def sample(_signal: int, frame: types.FrameType | None) -> None:
    stack = []
    while frame and frame.f_back:
        code = frame.f_code
        if code is sample.__code__:
            return
        path = os.path.relpath(code.co_filename, "." if code.co_filename == __file__ else LIBRARY)
        path = code.co_filename if code.co_filename.startswith("<") else path
        stack.append(f"{code.co_name} ({path}:{frame.f_lineno or code.co_firstlineno})")
        frame = frame.f_back
    stacks[";".join(reversed(stack))] += 1


LIBRARY = os.path.dirname(os.__file__)
stacks: collections.Counter[str] = collections.Counter()
signal.signal(signal.SIGPROF, sample)
signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)
main()
signal.setitimer(signal.ITIMER_PROF, 0)
for stack, count in sorted(stacks.items()):
    print(stack, count)
