from django.apps import AppConfig


class InsightsConfig(AppConfig):
    name = "boardgames.insights"

    def ready(self) -> None:
        from boardgames.history import panels
        from boardgames.insights import catching_up, views
        from boardgames.reviews.signals import review_done

        panels.profile.register(views.panel)
        review_done.connect(catching_up.after_review)
