from django.urls import include, path
from django.views.generic import TemplateView

from config import admin, faults

handler400, handler500 = faults.bad_request, faults.server_error

urlpatterns = [
    path("healthz", faults.healthz, name="healthz"),
    path("offline/", TemplateView.as_view(template_name="offline.html"), name="offline"),
    path("api/v1/", include("campaigns.site.api.urls")),
    path("account/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("tables/", include("scenarios.urls")),
    path("", include("campaigns.urls")),
]
