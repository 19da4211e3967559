from django.contrib.auth.forms import BaseUserCreationForm, UsernameField
from django.http import QueryDict

from boardgames.accounts.models import User


class AdministratorForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username",)
        field_classes = {"username": UsernameField}

    def __init__(self, data: QueryDict | None) -> None:
        # Staff may take a name such as "admin", which is refused to players.
        super().__init__(data, instance=User(is_staff=True))
        for field in self.fields.values():
            field.help_text = ""
