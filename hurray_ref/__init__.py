from hurray_ref._generated import *  # noqa: F403
