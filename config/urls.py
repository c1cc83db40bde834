from django.urls import include, path
from django.views.generic import TemplateView

from config import admin, faults
from config.owner import urls as owner

handler400, handler500 = faults.bad_request, faults.server_error

urlpatterns = [
    path("healthz", faults.healthz, name="healthz"),
    path("offline/", TemplateView.as_view(template_name="offline.html"), name="offline"),
    *owner.PAGES,
    path("api/v1/", include(owner.API)),
    path("api/v1/", include("campaigns.site.api.urls")),
    path("account/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("tables/", include("scenarios.urls")),
    path("", include("campaigns.urls")),
]
