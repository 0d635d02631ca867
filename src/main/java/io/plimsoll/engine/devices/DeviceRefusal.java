package io.plimsoll.engine.devices;

/**
 * Why a pod does not get its devices.
 *
 * @param reason in the scheduler's words
 * @param hasNoSuchDevices freeing devices would not help
 */
public record DeviceRefusal(String reason, String detail, String fix, boolean hasNoSuchDevices) {}
