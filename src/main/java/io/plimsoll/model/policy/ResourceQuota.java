package io.plimsoll.model.policy;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.quantity.ResourceList;

/**
 * A ResourceQuota.
 *
 * @param used the usage that the quota controller last reported; empty before its first report
 * @param scopes requirements whose keys are the names of scopes, such as {@code BestEffort}
 */
public record ResourceQuota(ObjectKey key, ResourceList hard, ResourceList used, Selector scopes)
        implements Catalog.Entry {
    /** After the name of a DeviceClass, this is the name of the quota for its devices. */
    public static final String DEVICES = ".deviceclass.resource.k8s.io/devices";

    public boolean limitsDevices() {
        return hard.quantities().keySet().stream().anyMatch(name -> name.endsWith(DEVICES));
    }
}
