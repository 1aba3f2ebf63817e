"""A channel's live chat: EventSub with a login, anonymous IRC without one."""
