import { createTheme, darken, useComputedColorScheme, type CSSVariablesResolver } from '@mantine/core';
import type { Look } from '../core/figures/draw/look';

const FONT = "'Inter Variable', system-ui, sans-serif";
const DARK = [
  '#dfe2e7',
  '#bcc1c9',
  '#9aa1ac',
  '#6b727d',
  '#343942',
  '#2a2e36',
  '#20232a',
  '#17191e',
  '#131519',
  '#0e0f12',
] as const;

export const theme = createTheme({
  fontFamily: FONT,
  headings: { fontFamily: FONT, fontWeight: '600' },
  fontSizes: { xs: '12px', sm: '13px', md: '14px', lg: '16px', xl: '20px' },
  primaryColor: 'indigo',
  primaryShade: 7,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  colors: { dark: DARK },
  components: {
    Tooltip: { defaultProps: { openDelay: 250, multiline: true, maw: 340, fz: 'xs' } },
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 500 } },
    Modal: { styles: { title: { fontWeight: 600 } }, defaultProps: { closeButtonProps: { 'aria-label': 'Close' } } },
    Select: { defaultProps: { allowDeselect: false, checkIconPosition: 'right' } },
  },
});

/** Mantine's text on its light tints falls short of a contrast of 4.5. */
export const darkerOnTints: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  dark: {},
  light: Object.fromEntries(
    Object.entries(colors).map(([name, shades]) => [
      `--mantine-color-${name}-light-color`,
      darken(shades[9], name === 'yellow' ? 0.4 : 0.25),
    ]),
  ),
});

const LOOKS: Record<'light' | 'dark', Look> = {
  light: { font: FONT, ink: '#24282e', faint: '#656c77', rule: '#eceef1', surface: '#ffffff' },
  dark: { font: FONT, ink: DARK[0], faint: DARK[2], rule: DARK[5], surface: DARK[6] },
};

export function useLook(): Look {
  return LOOKS[useComputedColorScheme('light', { getInitialValueInEffect: false })];
}
