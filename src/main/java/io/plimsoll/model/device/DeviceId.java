package io.plimsoll.model.device;

public record DeviceId(String driver, String pool, String name) {
    @Override
    public String toString() {
        return driver + "/" + pool + "/" + name;
    }
}
