import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { memo } from 'react';

type IconButtonProps = ComponentProps<'button'> & { icon: LucideIcon; label: string };

const Glyph = memo(({ icon: Icon }: { icon: LucideIcon }) => <Icon size={15} />);

export const IconButton = ({ icon, label, ...rest }: IconButtonProps): ReactNode => (
  <button type="button" className="icon-button" title={label} aria-label={label} {...rest}>
    <Glyph icon={icon} />
  </button>
);
