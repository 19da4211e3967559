from django.urls import path
from django.views.generic import TemplateView

app_name = "history"
urlpatterns = [path("players/<str:name>/", TemplateView.as_view(template_name="base.html"), name="profile")]
