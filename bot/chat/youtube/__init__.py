"""A YouTube stream's live chat, through the Data API and the streamer's own key."""
