import { Center, SegmentedControl, useMantineColorScheme, VisuallyHidden } from '@mantine/core';
import { IconDeviceDesktop, IconMoon, IconSun } from '@tabler/icons-react';
import { useEffect, type ReactElement } from 'react';
import { call } from '../shared/bridge';

const CHOICES = [
  { value: 'light', name: 'Light', Icon: IconSun },
  { value: 'auto', name: 'As the system', Icon: IconDeviceDesktop },
  { value: 'dark', name: 'Dark', Icon: IconMoon },
] as const;

export function ThemeSwitch(): ReactElement {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  // Menus and dialogs follow.
  useEffect(() => void call('setTheme', colorScheme === 'auto' ? 'system' : colorScheme), [colorScheme]);
  return (
    <SegmentedControl
      size="xs"
      aria-label="Theme"
      value={colorScheme}
      onChange={setColorScheme}
      data={CHOICES.map(({ value, name, Icon }) => ({
        value,
        label: (
          <Center title={name}>
            <Icon size={15} />
            <VisuallyHidden>{name}</VisuallyHidden>
          </Center>
        ),
      }))}
    />
  );
}
