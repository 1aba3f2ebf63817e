package setting;

public class FlagSetting {
    public static volatile boolean limitHpFlag, fastModeFlag;
}
