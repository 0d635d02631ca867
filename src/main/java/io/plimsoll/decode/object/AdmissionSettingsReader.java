package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.LenientField;
import io.plimsoll.model.pod.AdmissionSettings;
import io.plimsoll.model.policy.ServiceAccount;
import org.jspecify.annotations.Nullable;

/** Reads what decides whether the API server would admit a pod like an existing one. */
final class AdmissionSettingsReader {

    private AdmissionSettingsReader() {}

    /** The API server gives every pod a securityContext and a ServiceAccount, so a pod with neither was saved without them. */
    static @Nullable AdmissionSettings read(Field pod) {
        LenientField spec = new LenientField(pod).get("spec");
        String account = spec.get("serviceAccountName").text();
        if (account.isEmpty() && !spec.get("securityContext").isObject()) {
            return null;
        }
        return new AdmissionSettings(
                account.isEmpty() ? ServiceAccount.DEFAULT_NAME : account,
                spec.get("runtimeClassName").text(),
                SecuritySettingsReader.read(pod));
    }
}
