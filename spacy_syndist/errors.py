"""Every error that the package raises on purpose."""


class SyndistError(ValueError):
    """Bad input of any kind. The message names the cause and the fix."""


class SettingsError(SyndistError):
    """A setting is wrong, or does not go with another."""


class ModelError(SyndistError):
    """An encoder cannot be loaded, or cannot give what the scorer needs."""


class ReadError(SyndistError):
    """A file is missing, damaged or not what it should be."""


class DownloadError(SyndistError):
    """A corpus cannot be fetched."""


class FormatError(SyndistError):
    """Saved data is damaged, or comes from a newer release."""


class LimitError(SyndistError):
    """The input is past a documented limit."""


class NotParsedError(SyndistError):
    """The Doc holds no trees."""


class StaleTreeError(SyndistError):
    """The Doc was retokenized in a way that its trees cannot follow."""


class NonConstituentException(SyndistError):
    """The span is no phrase of its sentence's tree. The name is benepar's."""


class SyndistWarning(UserWarning):
    """The result is usable, but probably not what was wanted."""


def check_format(found: object, supported: int, what: str) -> None:
    """Refuse stored data whose format version this release cannot read."""
    if not isinstance(found, int) or found < 1:
        raise FormatError(f"{what} has no valid format version: it is damaged or not ours.")
    if found > supported:
        raise FormatError(
            f"{what} has format {found}, and this release reads up to {supported}. "
            "Upgrade spacy-syndist."
        )


def check_characters(text: str) -> None:
    """Refuse a string that spaCy cannot store, because it holds half of a surrogate pair."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise SyndistError(
            f"The text holds {text[error.start]!r}, a lone surrogate, which is no character. It "
            "comes from reading bytes in the wrong encoding, or from cutting an emoji in two. Mend "
            "that, or remove it with text.encode(errors='ignore').decode()."
        ) from None
