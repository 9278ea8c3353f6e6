"""How large a table may be."""

MAX_MEGABYTES = 500
MAX_UNPACKED_MEGABYTES = 200
MAX_COLUMNS = 2_000
MAX_WORKBOOK_CELLS = 20_000_000


def check_limit(what: str, amount: float, limit: int) -> None:
    """Refuse an amount beyond its limit."""
    if amount > limit:
        raise ValueError(
            f"{what} is {amount:,.0f}, and the limit is {limit:,}. "
            "Save the rows and columns that you need as a CSV file of their own."
        )
